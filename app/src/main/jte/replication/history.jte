@import io.spsync.app.desktop.web.Times
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.RunScreens.Runs runs
!{var saved = runs.status().saved();}
<section class="card">
  <h2>History</h2>
  @template.parts.table(label = "History", body = @`
    <thead><tr><th>Started</th><th>What</th><th>Result</th><th class="number">Rows written</th><th class="number">Warnings</th><th class="number">Took</th></tr></thead>
    <tbody>
    @for(var outcome : runs.status().history())
      <tr>
        <td class="whole"><a id="run-${outcome.number()}" href="runs?id=${saved.id()}&amp;run=${outcome.number()}" aria-current="${outcome == runs.shown() ? "true" : null}">${Times.moment(outcome.started())}</a></td>
        <td>${outcome.task().label()}@if(!outcome.isOfCopy(saved))<small>Earlier destination</small>@elseif(!outcome.isOfSettings(saved))<small>Earlier settings</small>@endif</td>
        <td>@template.parts.pill(health = outcome.health())</td>
        <td class="number">${outcome.task().writesRows() ? Formats.number(outcome.rowsWritten()) : ""}</td>
        <td class="number muted">${outcome.warnings().size()}</td>
        <td class="number muted">${Times.millis(outcome.millis())}</td>
      </tr>
    @endfor
    </tbody>
  `)
</section>
