@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.desktop.wizard.MaskLabels
@param String key
@param io.spsync.app.desktop.wizard.SiteCatalog.Entry entry
@param io.spsync.app.desktop.wizard.ColumnRow row
@param boolean editable
!{boolean open = editable && !row.isRuledOut();}
<tr>
  <td>
    @if(open)<input type="hidden" name="${row.held() ? "held" : "columns"}:${key}" value="${row.name()}">@endif
    <label class="tick"><input type="checkbox" name="${open ? "column:" + key : null}" value="${row.name()}" checked="${row.copied()}" disabled="${!open}">${row.title()}</label>
    @if(row.held())<small class="held">New, and held. A tick is your yes to it.</small>@endif
  </td>
  <td>
    @if(!row.rule().isEmpty())
      <span class="muted">${row.rule()}</span>
    @elseif(open && row.masks().size() > 1)
      <select name="mask:${key} ${row.name()}" aria-label="Mask for ${row.title()} in ${entry.title()}">
        @for(String mask : row.masks())<option value="${mask.isEmpty() ? " " : mask}" selected="${mask.equals(row.mask())}">${MaskLabels.label(mask)}</option>@endfor
      </select>
    @endif
  </td>
  <td class="muted">${row.type()}@if(!row.copies().isEmpty() && row.copies().size() < entry.plans().size())<small>In ${row.copies().size()} of ${entry.plans().size()} sites</small>@endif</td>
  <td>
    @if(!row.copies().isEmpty())
      !{var copied = row.copies().get(0);}
      @if(copied.table().equals(entry.plan().list().table()))
        @for(var column : copied.columns())<div><code>${column.name()}</code> <span class="muted type">${PageText.type(column.type())}</span></div>@endfor
      @else
        <code>${copied.table()}</code> <span class="muted">a row per value</span>
      @endif
    @endif
  </td>
</tr>
