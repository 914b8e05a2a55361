@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Block.Shares shares
<figure class="panel half shares">
  <figcaption><h3>${text(shares.title())}</h3></figcaption>
  @for(Block.Whole whole : view.shown(shares.wholes()))
    <p>${text(whole.label())} <small>${text(whole.detail())}</small></p>
    @template.bar(whole.shares(), true)
  @endfor
  <ul class="legend">
    @for(Share.Kind kind : shares.legend())
      <li class="${kind.hue().css()}">${text(kind.label())}</li>
    @endfor
  </ul>
</figure>
