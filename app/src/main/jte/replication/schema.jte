@import io.spsync.app.desktop.web.Wording
@param io.spsync.app.desktop.screens.CopyScreens.Look look
!{var table = look.found().table();}
@template.replication.copyTable(look = look, tab = "schema", body = @`
  <p class="muted" data-verbatim>${table.comment()}</p>
  @template.parts.table(label = "Columns", body = @`
    <thead><tr><th>Column</th><th>Type</th><th>Holds</th></tr></thead>
    <tbody id="columns">
    @for(var column : table.columns())
      <tr>
        <td class="whole"><code>${column.name()}</code>@if(column.key()) <span class="tag">key</span>@endif</td>
        <td class="muted whole">${column.type()}</td>
        <td class="prose" data-verbatim>${Wording.ofComment(column.comment())}</td>
      </tr>
    @endfor
    </tbody>
  `)
  <small>Read just now from ${look.found().location()}.</small>
`)
