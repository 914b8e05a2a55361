@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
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
  </div>
</article>
