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
  <div class="copy"><small>${text(code.caption())}</small><pre>${text(code.text())}</pre></div>
@elseif(block instanceof Block.Cards cards)
  @for(Block.Card card : view.shown(cards.cards()))
    @template.card(view, card)
  @endfor
  @template.rest(view, cards.cards())
@elseif(block instanceof Block.Tiles tiles)
  <dl class="tiles">
    @for(Block.Tile tile : view.shown(tiles.tiles()))
      <div><dt>${text(tile.label())}</dt><dd>${text(tile.value())}<small>${text(tile.detail())}</small></dd></div>
    @endfor
  </dl>
@elseif(block instanceof Block.Terms terms)
  <figure class="panel">
    <figcaption><div><h3>${text(terms.title())}</h3></div></figcaption>
    <dl class="terms">
      @for(Block.Term term : view.shown(terms.terms()))
        <dt class="${term.tone().css()}">${text(term.name())}</dt><dd>${text(term.meaning())}</dd>
      @endfor
    </dl>
    @template.rest(view, terms.terms())
  </figure>
@elseif(block instanceof Block.Shares shares)
  @template.shares(view, shares)
@elseif(block instanceof Intervals intervals)
  @template.intervals(view, intervals)
@elseif(block instanceof Grid grid)
  @template.grid(view, grid)
@elseif(block instanceof Chart chart)
  @template.chart(chart)
@endif
