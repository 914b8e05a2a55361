@import dev.tickswap.analyzer.html.*
@import dev.tickswap.analyzer.table.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Grid grid
!{java.util.List<java.util.List<Cell>> rows = view.shown(grid.rows());}
!{String among = rows.size() < grid.rows().size() ? ", among the rows shown." : ".";}
<figure class="panel table">
  <figcaption>
    <div><h3>${text(grid.title())}</h3><small class="order" aria-live="polite">${text(grid.order())}</small></div>
    @if(grid.hasHints())
      <button class="action needs-script" type="button" data-toggles="detailed" aria-pressed="false">Details</button>
    @endif
  </figcaption>
  <div class="scroll">
    <table class="grid">
      <thead><tr>
        @for(Column column : grid.columns())
          !{Column.Sort sort = column.sort();}
          @if(sort == null)
            <th class="${column.isFigures() ? "number" : null}">${text(column.heading())}</th>
          @else
            <th class="${column.isFigures() ? "number" : null}" data-first="${sort.descendsFirst() ? "descending" : "ascending"}" data-ascending="${text(sort.ascending() + among)}" data-descending="${text(sort.descending() + among)}"><button type="button">${text(column.heading())}</button></th>
          @endif
        @endfor
      </tr></thead>
      <tbody>
        @for(java.util.List<Cell> row : rows)
          <tr>
            @for(Cell cell : row)
              <td class="${cell.tone() == Tone.PLAIN ? null : cell.tone().css()}" title="${cell.hint().isEmpty() ? null : text(cell.hint())}" data-number="${cell.number()}" data-missing="${cell.isMissing() ? "true" : null}"><span>${text(cell.text())}</span>@if(!cell.detail().isEmpty())<small>${text(cell.detail())}</small>@endif@if(!cell.bar().isEmpty())@template.bar(cell.bar())@endif</td>
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @if(rows.size() > Grid.FIRST_CARDS)
    <button class="action all-rows" type="button" data-toggles="whole" aria-pressed="false">Show all ${rows.size()} rows</button>
  @endif
  @template.rest(view, grid.rows())
</figure>
