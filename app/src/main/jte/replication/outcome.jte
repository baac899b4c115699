@import io.spsync.app.desktop.runs.Outcome
@import io.spsync.app.desktop.runs.Task
@import io.spsync.app.desktop.web.Times
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.health.Health
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.runs.Outcome outcome
@param io.spsync.app.desktop.runs.ReplicationStatus status
@param io.spsync.app.desktop.web.Paged<io.spsync.app.desktop.screens.TableResult> tables
!{Task task = outcome.task(); long differences = outcome.total(list -> list.differences()); long repaired = outcome.total(list -> list.repaired());}
<section class="card">
  <div class="heading">
    <h2>${task.label()} ${outcome.number()}</h2>
    <small>${Times.moment(outcome.started())} · took ${Times.millis(outcome.millis())}</small>
  </div>
  @if(!outcome.isOfCopy(status.saved()))
    <p class="note">This was in an earlier destination, and says nothing of the present one.</p>
  @elseif(!outcome.isOfSettings(status.saved()))
    <p class="note">The settings have been changed since.</p>
  @endif
  @for(var failure : Outcome.Failure.first(outcome.failures()))
    @if(failure.problem().isCancellation())
      <p class="note">${Wording.plain(outcome.stoppedBy(failure.problem()))}</p>
    @elseif(!status.trouble().has(failure.problem()))
      @template.parts.problem(problem = failure.problem(), subject = failure.titles())
    @endif
  @endfor
  @if(outcome.health() == Health.MATCHES)
    <p class="note ${outcome.isOfSettings(status.saved()) ? "good" : ""}">The copy matched SharePoint in every value of ${Formats.count(outcome.total(list -> list.compared()), "item")}.
      @if(repaired > 0)Mended: ${Formats.count(repaired, "difference")}.@endif</p>
  @elseif(differences > 0)
    <p>It found ${Formats.count(differences, "difference")}.</p>
  @endif
  @if(task == Task.DROP)
    <ul class="chips">@for(var list : outcome.lists())<li><code>${list.table()}</code> ${list.problems().isEmpty() ? "was dropped" : "was not dropped"}</li>@endfor</ul>
  @elseif(!task.copies() && !task.compares())
    @for(String note : outcome.notes())<p>${Wording.plain(note)}</p>@endfor
  @elseif(!outcome.lists().isEmpty())
    @template.parts.paged(paged = tables, page = "runs", fixed = java.util.Map.of("id", status.saved().id(), "run", Long.toString(outcome.number())), noun = "table", body = @`
    @template.parts.table(label = "Lists", body = @`
      <thead><tr><th>List</th><th>Table</th>
        @if(task.compares())<th class="number">Compared</th><th class="number">Differences</th>@endif
        @if(task.writesRows())<th class="number">Added</th><th class="number">Changed</th><th class="number">Deleted</th>@endif
      </tr></thead>
      <tbody>
      @for(var table : tables.lines())
        !{var list = table.first();}
        <tr>
          <td>${list.title()}@if(table.failed() > 0) @template.parts.pill(health = table.failed() < table.lists().size() ? Health.PARTLY : Health.FAILED)@endif
            @if(list.combined())<small>${Formats.count(table.lists().size(), "site")}@if(table.failed() > 0), ${Formats.number(table.failed())} failed@endif</small>@endif</td>
          <td><code>${list.table()}</code></td>
          @for(long count : table.counts())<td class="number ${count == 0 ? "muted" : ""}">${Formats.number(count)}</td>@endfor
        </tr>
      @endfor
      </tbody>
    `)
    `)
  @endif
  @if(tables.lines().stream().anyMatch(table -> !table.views().isEmpty()))
    <h3>Reporting views</h3>
    <ul class="chips" id="view-names">@for(var table : tables.lines())@for(String view : table.views())<li><code>${view}</code></li>@endfor@endfor</ul>
  @endif
  @template.parts.warnings(warnings = outcome.warnings())
  @if(task.copies() || task.compares())@template.parts.warnings(warnings = outcome.notes(), noun = "note")@endif
</section>
