@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.runs.Activity activity
@param java.time.Instant now
!{var lines = activity.lines();}
<section class="card">
  <div class="heading"><h2>${activity.task().label()} in progress</h2><small>${Formats.time(java.time.Duration.between(activity.started(), now))}</small></div>
  @if(lines.isEmpty())
    <p class="working">Signing in and finding the lists</p>
  @else
    <progress max="${lines.size()}" value="${activity.finishedLists()}" aria-label="Lists finished"></progress>
    <table>
      <thead><tr><th>List</th><th>Table</th><th class="number">Items so far</th><th class="number">State</th></tr></thead>
      <tbody>
      @for(var line : lines)
        <tr><td>${line.list().title()}</td><td><code>${line.list().table()}</code></td>
          <td class="number">${Formats.number(line.items())}</td><td class="number">@template.parts.pill(health = line.health())</td></tr>
      @endfor
      </tbody>
    </table>
  @endif
</section>
