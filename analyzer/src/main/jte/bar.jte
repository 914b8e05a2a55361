@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param java.util.List<Share> shares
@param boolean labelled
<div class="bar">
  @for(Share share : shares)
    <span class="${share.kind().hue().css()}" style="width:${percent(share.fraction())}" title="${text(share.label() + ", " + share.amount())}">${labelled && share.fraction() >= 0.3 ? text(share.label()) : ""}</span>
  @endfor
</div>
