@import io.spsync.app.desktop.screens.CopyTable
@param io.spsync.app.desktop.screens.CopyScreens.Look look
!{var table = look.found().table();}
@template.replication.copyTable(look = look, tab = "rows", body = @`
  @if(table.readable().isEmpty())
    @if(table.state() == CopyTable.State.CURRENT)
      <div class="empty"><h2>Its rows cannot be shown yet</h2><p>They are shown once a run has recorded the table's columns.</p></div>
    @endif
  @elseif(look.found().excerpt().rows().isEmpty())
    <div class="empty"><h2>No rows</h2><p>The table is there, and it is empty.</p></div>
  @else
    @template.replication.excerpt(found = look.found())
  @endif
`)
