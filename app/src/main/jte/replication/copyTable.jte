@import io.spsync.app.desktop.screens.CopyTable
@param io.spsync.app.desktop.screens.CopyScreens.Look look
@param String tab
@param gg.jte.Content body
!{var found = look.found(); var table = found.table();}
@template.replication.frame(status = look.status(), tab = tab, body = @`
  @if(look.problem() != null)
    @template.parts.problem(problem = look.problem())
  @elseif(found.tables().isEmpty())
    <section class="card empty"><h2>Nothing is copied yet</h2><p>A run makes the tables in ${found.location()}.</p></section>
  @else
    <section class="card">
      <form class="picker" method="get" action="${tab}">
        <input type="hidden" name="id" value="${look.status().saved().id()}">
        <label for="table">Table</label>
        <select id="table" name="table">
          @for(String name : found.tables())<option selected="${table != null && name.equals(table.name())}">${name}</option>@endfor
        </select>
        <button>Show</button>
      </form>
      @if(table == null)
        <p class="note warn">The copy has no table of that name. Choose another.</p>
      @elseif(table.state() == CopyTable.State.DROPPED)
        <p class="note warn">The table <code>${table.name()}</code> is missing from ${found.location()}. If its list is still ticked, the next run makes it again.</p>
      @else
        @if(table.state() == CopyTable.State.STALE)
          <p class="note warn">Its list is no longer copied, so this table is not updated. To drop it, choose Edit.</p>
        @endif
        @if(!table.missing().isEmpty())
          <p class="note warn" id="missing">These columns are missing from the table, and the next run adds them again: <code>${String.join(", ", table.missing())}</code></p>
        @endif
        ${body}
      @endif
    </section>
  @endif
`)
