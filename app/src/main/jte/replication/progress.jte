@import io.spsync.app.desktop.screens.TableUnderWay
@import io.spsync.app.desktop.web.Times
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.runs.ReplicationStatus status
@param java.time.Instant now
!{var activity = status.underWay(); var lines = activity.lines(); var tables = TableUnderWay.of(lines); var waitEnds = activity.throttledUntil(now);}
<section class="card">
  <div class="heading"><h2>${activity.task().label()} in progress</h2><small>${Formats.time(java.time.Duration.between(activity.started(), now))}</small></div>
  @if(waitEnds.isPresent())
    <p class="note warn">SharePoint is busy, and asked for a wait until ${Times.moment(waitEnds.get().toEpochMilli())}. This goes on by itself then.</p>
  @elseif(lines.isEmpty())
    <p class="working">${activity.task().copies() || activity.task().compares() ? "Signing in and finding the lists" : "Opening the copy"}</p>
  @endif
  @if(!lines.isEmpty())
    <progress max="${lines.size()}" value="${activity.finishedLists()}" aria-label="Lists finished"></progress>
    @template.parts.table(label = "Progress", body = @`
      <thead><tr><th>List</th><th>Table</th><th class="number">Items so far</th><th class="number">State</th></tr></thead>
      <tbody>
      @for(var line : tables.stream().limit(TableUnderWay.MOST_SHOWN).toList())
        <tr><td>${line.list().title()}@if(line.list().combined())<small>${Formats.number(line.finished())} of ${Formats.count(line.lists(), "site")} done</small>@endif</td><td><code>${line.list().table()}</code></td>
          <td class="number">${Formats.number(line.items())}</td><td class="number">@template.parts.pill(health = line.health())</td></tr>
      @endfor
      </tbody>
    `)
    @if(tables.size() > TableUnderWay.MOST_SHOWN)<small>And ${Formats.count(tables.size() - TableUnderWay.MOST_SHOWN, "more table")}.</small>@endif
  @endif
  @if(!status.queued().isEmpty())
    <p class="muted">Queued to follow: ${String.join(", ", status.queued().stream().map(task -> task.label()).toList())}.</p>
  @endif
</section>
