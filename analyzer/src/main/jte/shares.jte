@import dev.tickswap.analyzer.html.*
@import dev.tickswap.analyzer.table.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Block.Shares shares
<figure class="panel half shares">
  <figcaption><div><h3>${text(shares.title())}</h3></div></figcaption>
  @for(Block.Whole whole : view.shown(shares.wholes()))
    <p>${text(whole.label())} <small>${text(whole.detail())}</small></p>
    @template.bar(whole.shares())
    <ul class="legend">
      @for(Share share : whole.shares())
        <li class="${share.kind().hue().css()}"><span>${text(share.label())} <small>${text(share.amount())}</small></span></li>
      @endfor
    </ul>
  @endfor
</figure>
