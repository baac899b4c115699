@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.CopyScreens.Found found
!{var excerpt = found.excerpt();}
<div class="grid" tabindex="0" role="region" aria-label="Rows" data-verbatim>
  <table>
    <thead><tr>@if(excerpt.hasDeleted())<th>In SharePoint</th>@endif@for(String column : excerpt.columns())<th><code>${column}</code></th>@endfor</tr></thead>
    <tbody>
    @for(var row : excerpt.rows())
      <tr class="${row.deleted() ? "deleted" : null}">
        @if(excerpt.hasDeleted())<td>@if(row.deleted())<span class="pill warn">Deleted</span>@endif</td>@endif
        @for(var value : row.values())
          <td>@if(value.isEmpty())<span class="null">null</span>@elseif(value.get().isBlank())<span class="null">${value.get().isEmpty() ? "empty text" : "blank text"}</span>@else${value.get()}@endif</td>
        @endfor
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<small>@if(excerpt.cut())There are more rows than these ${excerpt.rows().size()}, which were@else${Formats.count(excerpt.rows().size(), "row")},@endif read just now from ${found.location()}.</small>
