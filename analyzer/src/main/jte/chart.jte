@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param Chart chart
<figure class="panel ${chart.kind() == Chart.Kind.DURATIONS_OVER_TIME ? "" : "half"} ${chart.isEmpty() ? "" : "chart"}" data-chart="${chart.isEmpty() ? null : chart.json()}">
  <figcaption>
    <div><h3>${text(chart.title())}</h3><small>${text(chart.caption())}</small></div>
    @if(!chart.isEmpty())
      <button class="action reset needs-script" type="button">Reset zoom</button>
    @endif
  </figcaption>
  @if(chart.isEmpty())
    <p>Nothing was recorded to draw.</p>
  @else
    <noscript>Charts need JavaScript.</noscript>
    <div class="needs-script">
      <div class="plot ${chart.kind() == Chart.Kind.COUNTS_OVER_TIME ? "low" : ""}" tabindex="0" role="application" aria-label="${text(chart.title())}. ${Chart.KEYS}"></div>
      <ul class="legend"></ul>
      <p class="readout"></p>
      <p class="help">Point or tap to read it, and drag to zoom.</p>
      <p class="help keys">${Chart.KEYS}</p>
    </div>
  @endif
</figure>
