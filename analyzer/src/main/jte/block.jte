@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Block block
@if(block instanceof Block.Lead lead)
  <div class="lead">
    @for(String sentence : view.shown(lead.sentences()))
      <p>${text(sentence)}</p>
    @endfor
  </div>
@elseif(block instanceof Block.Notes notes)
  @for(String line : view.shown(notes.lines()))
    <p class="note">${text(line)}</p>
  @endfor
  @template.rest(view, notes.lines())
@elseif(block instanceof Block.Code code)
  <pre>${text(code.text())}</pre>
@elseif(block instanceof Block.Cards cards)
  @for(Block.Card card : view.shown(cards.cards()))
    @template.card(card)
  @endfor
  @template.rest(view, cards.cards())
@elseif(block instanceof Block.Tiles tiles)
  <dl class="tiles">
    @for(Block.Tile tile : view.shown(tiles.tiles()))
      <div><dt>${text(tile.label())}</dt><dd>${text(tile.value())}<small>${text(tile.detail())}</small></dd></div>
    @endfor
  </dl>
@elseif(block instanceof Block.Shares shares)
  @template.shares(view, shares)
@elseif(block instanceof Intervals intervals)
  @template.intervals(view, intervals)
@elseif(block instanceof Grid grid)
  @template.grid(view, grid)
@elseif(block instanceof Chart chart)
  <figure class="panel ${chart.kind() == Chart.Kind.DURATIONS_OVER_TIME ? "" : "half"}">
    <figcaption><h3>${text(chart.title())}</h3><small>${text(chart.caption())}</small></figcaption>
    <div class="chart" data-chart="${chart.json()}"><noscript>Charts need JavaScript.</noscript></div>
  </figure>
@endif
