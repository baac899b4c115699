@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.RunScreens.Runs runs
@param String of
<section class="card">
  <h2>History</h2>
  <table>
    <thead><tr><th>Started</th><th>What</th><th>Result</th><th class="number">Rows written</th><th class="number">Warnings</th><th class="number">Took</th></tr></thead>
    <tbody>
    @for(var outcome : runs.history())
      <tr>
        <td><a id="run-${outcome.number()}" href="runs${of}&amp;run=${outcome.number()}" aria-current="${outcome == runs.shown() ? "true" : null}">${PageText.moment(outcome.started())}</a></td>
        <td>${outcome.task().label()}</td>
        <td>@template.parts.pill(health = outcome.health())</td>
        <td class="number">${outcome.task().copies() ? Formats.number(outcome.rowsWritten()) : ""}</td>
        <td class="number muted">${outcome.warnings().size()}</td>
        <td class="number muted">${PageText.millis(outcome.millis())}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</section>
