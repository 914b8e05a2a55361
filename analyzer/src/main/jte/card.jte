@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Block.Card card
<article class="card ${card.tone().css()}">
  <span class="badge">${text(card.badge())}</span>
  <div>
    @if(!card.title().isEmpty())
      <h3>${text(card.title())} <small>${text(card.subject())}</small></h3>
    @endif
    <p>${text(card.message())}</p>
    @if(!card.advice().isEmpty())
      <p class="advice"><b>What to do:</b> ${text(card.advice())}</p>
    @endif
    @if(!card.consequences().isEmpty())
      <div class="consequences">
        <b>What it led to:</b>
        <ul>
          @for(Block.Consequence consequence : view.shown(card.consequences()))
            <li><b>${text(consequence.title())}</b> ${text(consequence.message())}</li>
          @endfor
        </ul>
        @template.rest(view, card.consequences())
      </div>
    @endif
    @if(!card.stack().isEmpty())
      <details open="${card.stack().size() <= Block.Card.OPEN_FRAMES}">
        <summary>The thread's stack</summary>
        <ul class="stack">
          @for(String frame : view.shown(card.stack()))
            <li>${text(frame)}</li>
          @endfor
        </ul>
        @template.rest(view, card.stack())
      </details>
    @endif
  </div>
</article>
