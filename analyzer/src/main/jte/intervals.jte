@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@import dev.tickswap.analyzer.text.Units
@param View view
@param Intervals intervals
!{double reach = intervals.reach();}
<figure class="panel">
  <figcaption><div><h3>${text(intervals.title())}</h3><small>${text(intervals.caption())}</small></div></figcaption>
  <div class="intervals">
    @for(Intervals.Row row : view.shown(intervals.rows()))
      <div class="${row.tone().css()}">
        <span class="label">${text(row.label())}<small>${text(row.detail())}</small></span>
        <span class="track">
          @if(row.showsInterval(reach))
            <i style="left:${percent(Intervals.position(row.low(), reach))};right:${percent(1 - Intervals.position(row.high(), reach))}"></i>
          @endif
          @if(row.showsRatio(reach))
            <b style="left:${percent(Intervals.position(row.ratio(), reach))}"></b>
          @endif
          @if(row.passesLowEnd(reach))
            <span class="beyond low"></span>
          @endif
          @if(row.passesHighEnd(reach))
            <span class="beyond high"></span>
          @endif
        </span>
        <span class="figures">${text(row.figures())}<small>${row.offScale(reach)}</small></span>
        <span class="verdict">${text(row.verdict())}</span>
        @if(!row.remark().isEmpty())
          <small class="remark">${text(row.remark())}</small>
        @endif
      </div>
    @endfor
    <div><small class="axis"><span>${Units.decimal(1 / reach)}x</span><span>1x</span><span>${Units.decimal(reach)}x</span></small></div>
  </div>
  @template.rest(view, intervals.rows())
</figure>
