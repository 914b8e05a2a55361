@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
@param Grid grid
<figure class="panel">
  @if(!grid.title().isEmpty())
    <figcaption><h3>${text(grid.title())}</h3></figcaption>
  @endif
  <div class="scroll">
    <table class="grid">
      <thead><tr>
        @for(int column = 0; column < grid.headings().size(); column++)
          <th class="${grid.isNumeric(column) ? "number" : null}"><button type="button">${text(grid.headings().get(column))}</button></th>
        @endfor
      </tr></thead>
      <tbody>
        @for(java.util.List<Grid.Cell> row : view.shown(grid.rows()))
          <tr>
            @for(Grid.Cell cell : row)
              <td class="${cell.tone() == Tone.PLAIN ? null : cell.tone().css()}" title="${cell.hint().isEmpty() ? null : text(cell.hint())}" data-number="${cell.number()}">${text(cell.text())}@if(!cell.detail().isEmpty())<small>${text(cell.detail())}</small>@endif@if(!cell.bar().isEmpty())@template.bar(cell.bar(), false)@endif</td>
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @template.rest(view, grid.rows())
</figure>
