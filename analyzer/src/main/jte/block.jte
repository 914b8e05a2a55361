@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Block block
@if(block instanceof Block.Lead lead)
  <div class="lead">
    !{java.util.List<String> sentences = view.shown(lead.sentences());}
    @for(int i = 0; i < sentences.size(); i++)
      <p>${text(sentences.get(i))}</p>
      @if(i == 0 && !lead.remedy().isEmpty())
        <p class="remedy"><b>What to do first:</b> ${text(lead.remedy())}</p>
      @endif
    @endfor
  </div>
@elseif(block instanceof Block.Notes notes)
  @for(String line : view.shown(notes.lines()))
    <p class="note">${text(line)}</p>
  @endfor
  @template.rest(view, notes.lines())
@elseif(block instanceof Block.Code code)
  <div class="copy">
    <div><small>${text(code.caption())}</small><pre>${lines(code.lines())}</pre></div>
    <button class="action needs-script" type="button" aria-live="polite">Copy</button>
  </div>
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
