@import dev.tickswap.analyzer.html.*
@import dev.tickswap.analyzer.table.*
@import static dev.tickswap.analyzer.html.View.*
@param java.util.List<Share> shares
<div class="bar">
  @for(Share share : shares)
    <span class="${share.kind().hue().css()}" style="width:${percent(share.fraction())}"></span>
  @endfor
</div>
