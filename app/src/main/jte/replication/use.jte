@param io.spsync.app.desktop.screens.UseScreens.Use use
!{var status = use.seen().status(); var offer = use.seen().found(); String id = status.saved().id(); String of = "?id=" + id;}
@template.replication.frame(status = status, tab = "use", poll = "download-remarks" + of, body = @`
  @template.parts.problem(problem = use.seen().problem())
  @if(offer != null)
    @template.parts.problem(problem = offer.problem() == null ? use.remarks().problem() : offer.problem(), subject = offer.problem() == null ? "The download failed" : "Nothing can be downloaded now")
    @template.replication.downloadRemarks(remarks = use.remarks())
    <div class="columns">
      <div class="stack">
        @if(!offer.tables().isEmpty())
          <section class="card">
            <h2>Excel</h2>
            <p class="muted">A workbook with a sheet for each list, as the copy is now. Deleted items are left out.</p>
            <form class="picker" method="get" action="excel">
              <input type="hidden" name="id" value="${id}">
              <label for="table">Lists</label>
              <select id="table" name="table">
                <option value=" ">All</option>
                @for(var table : offer.tables())<option value="${table.name()}">${table.displayName()}</option>@endfor
              </select>
              <button class="primary" id="excel" name="download" value="1">Download as Excel</button>
            </form>
            @template.parts.warnings(warnings = offer.warnings())
          </section>
          <section class="card">
            <h2>Power BI</h2>
            @if(use.hasPowerBi())
              <p class="muted">A project with the tables, their types and their relationships. Unzip it, open its .pbip file in Power BI Desktop, and refresh. It holds no rows and no password.</p>
              <div class="actions"><a class="button" id="power-bi" href="power-bi${of}">Download the Power BI project</a></div>
            @else
              <p class="muted">There is no project for ${use.kind().label()}. Load the Excel file into Power BI, or move the copy to a destination such as PostgreSQL or SQL Server.</p>
            @endif
          </section>
          <section class="card">
            <h2>dbt</h2>
            @if(use.hasDbt())
              <p class="muted">The tables as sources, with their descriptions, tests and freshness. Put the file in your project's models folder.</p>
              <div class="actions"><a class="button" id="dbt" href="dbt${of}">Download dbt's sources</a></div>
            @else
              <p class="muted">dbt cannot connect to ${use.kind().label()}.</p>
            @endif
          </section>
          <section class="card">
            <h2>An agent</h2>
            <p class="muted">Claude, Cursor, Visual Studio Code or Codex can answer questions from the copy.</p>
            @template.parts.action(page = "agent" + of, label = "Show the lines for an agent")
          </section>
        @elseif(offer.problem() == null)
          <section class="card empty"><h2>Nothing is copied yet</h2><p>After a run, you can download the copy here.</p></section>
        @endif
      </div>
      <aside class="stack">
        <section class="card">
          <h2>Where the copy is</h2>
          <small>${use.kind().label()}. No password or key is shown here.</small>
          <pre id="place">${offer.location()}</pre>
          <div class="actions"><button type="button" data-copy="place" aria-label="Copy where the copy is">Copy</button></div>
        </section>
        <section class="card">
          <h2>Move it</h2>
          <small>The copy can go to another destination with its deleted rows and history, and need not be read again.</small>
          @template.parts.action(page = "edit" + of + "&move=1", label = "Choose another destination")
        </section>
      </aside>
    </div>
  @endif
`)
