@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@import dev.tickswap.analyzer.text.Units
@param View view
@param Intervals intervals
!{double reach = intervals.reach();}
<figure class="panel">
  <figcaption><h3>${text(intervals.title())}</h3></figcaption>
  <div class="intervals">
    @for(Intervals.Row row : view.shown(intervals.rows()))
      <div class="${row.tone().css()}">
        <span>${text(row.label())}</span>
        <span class="track">
          @if(!Double.isNaN(row.low()) && !Double.isNaN(row.high()))
            <i style="left:${percent(Intervals.position(row.low(), reach))};right:${percent(1 - Intervals.position(row.high(), reach))}"></i>
          @endif
          @if(!Double.isNaN(row.ratio()))
            <b style="left:${percent(Intervals.position(row.ratio(), reach))}"></b>
          @endif
        </span>
        <span>${text(row.figures())}</span>
        <span class="verdict">${text(row.verdict())}</span>
      </div>
    @endfor
    <div><span></span><small class="axis"><span>${Units.decimal(1 / reach)}x</span><span>1x</span><span>${Units.decimal(reach)}x</span></small></div>
  </div>
  @template.rest(view, intervals.rows())
</figure>
