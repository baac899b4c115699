@import io.spsync.app.desktop.screens.Chart
@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.desktop.wizard.ReviewStep
@param io.spsync.app.desktop.screens.RunScreens.Runs runs
!{var standing = runs.standing(); String of = "?id=" + standing.saved().id();}
@template.replication.frame(standing = standing, tab = "runs", poll = "#", body = @`
  <div class="columns">
    <div class="stack">
      <div id="progress" data-live>@if(standing.underWay() != null)@template.replication.progress(standing = standing, now = runs.now())@endif</div>
      <div id="trouble" data-live>@template.replication.trouble(standing = standing)</div>
      <div id="held" data-live>@if(standing.saved().mayHold() && standing.latest().isPresent())
        <div data-load="held${of}&amp;after=${standing.latest().get().number()}&amp;revision=${standing.saved().revision()}"></div>
      @endif</div>
      <div id="outcome" data-live>@if(runs.shown() != null)@template.replication.outcome(outcome = runs.shown(), standing = standing, tables = runs.tables())@elseif(standing.underWay() == null)
        <section class="card empty"><h2>No run yet</h2><p>Choose <b>Run now</b>. The first run reads everything, and later ones only what changed.</p></section>
      @endif</div>
      <div id="history" class="stack" data-live>
        @template.parts.problem(problem = standing.historyProblem(), subject = "The history is not being saved")
        @if(!standing.history().isEmpty())@template.replication.history(runs = runs)@endif
      </div>
    </div>
    <aside class="stack">
      <section class="card" id="times" data-live>
        <h2>${ReviewStep.describe(standing.saved().schedule())}</h2>
        <dl class="facts">
          <dt>Last run</dt><dd>${PageText.lastRun(standing, runs.now())}</dd>
          <dt>Next run</dt><dd>${PageText.nextRun(standing, runs.now())}</dd>
        </dl>
      </section>
      <div id="charts" data-live>@if(standing.lastRun().isPresent())
        <section class="card">
          @for(Chart chart : runs.charts())
            <figure>
              <figcaption><strong>${chart.title()}</strong><small>${chart.caption()}</small></figcaption>
              <svg viewBox="0 0 ${Chart.WIDTH} ${Chart.HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${chart.title()}: ${chart.caption()}">
                @for(var bar : chart.bars())
                  <rect class="${bar.tone()}" x="${bar.x()}" y="${Chart.HEIGHT - bar.height()}" width="15" height="${bar.height()}" rx="2"><title>${bar.label()}</title></rect>
                @endfor
              </svg>
            </figure>
          @endfor
        </section>
      @endif</div>
      @if(runs.hasViews())
        <form class="card" id="views-switch" data-live method="post" action="views${of}">@template.parts.viewsSwitch(on = standing.saved().views(), atOnce = true)</form>
      @endif
      @if(standing.saved().isSample())
        <section class="card">
          <h2>Sample tenant</h2>
          <small>Let its people add, change and delete items, and see the next run pick up just those.</small>
          @template.parts.action(page = "pass-day" + of, label = "Simulate a working day")
        </section>
      @endif
    </aside>
  </div>
`)
