@param dev.tickswap.analyzer.html.View view
@param java.util.List<?> all
@if(!view.rest(all).isEmpty())
  <p class="note">${view.rest(all)}</p>
@endif
