@import io.spsync.app.desktop.screens.Chart
@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.desktop.wizard.ReviewStep
@param io.spsync.app.desktop.screens.RunScreens.Runs runs
!{var status = runs.status(); String of = "?id=" + status.saved().id();}
@template.replication.frame(status = status, tab = "runs", poll = "#", body = @`
  <div class="columns">
    <div class="stack">
      <div id="progress" data-live>@if(status.underWay() != null)@template.replication.progress(status = status, now = runs.now())@endif</div>
      <div id="trouble" data-live>@template.replication.trouble(status = status)</div>
      <div id="held" data-live>@if(status.saved().mayHold() && status.latest().isPresent())
        <div data-load="held${of}&amp;after=${status.latest().get().number()}&amp;revision=${status.saved().revision()}"></div>
      @endif</div>
      <div id="outcome" data-live>@if(runs.shown() != null)@template.replication.outcome(outcome = runs.shown(), status = status, tables = runs.tables())@elseif(status.underWay() == null)
        <section class="card empty"><h2>No run yet</h2><p>Choose <b>Run now</b>. The first run reads everything, and later ones only what changed.</p></section>
      @endif</div>
      <div id="history" class="stack" data-live>
        @template.parts.problem(problem = status.historyProblem(), subject = "The history is not being saved")
        @if(!status.history().isEmpty())@template.replication.history(runs = runs)@endif
      </div>
    </div>
    <aside class="stack">
      <section class="card" id="times" data-live>
        <h2>${ReviewStep.describe(status.saved().schedule())}</h2>
        <dl class="facts">
          <dt>Last run</dt><dd>${PageText.lastRun(status, runs.now())}</dd>
          <dt>Next run</dt><dd>${PageText.nextRun(status, runs.now())}</dd>
        </dl>
      </section>
      <div id="charts" data-live>@if(status.lastRun().isPresent())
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
        <form class="card" id="views-switch" data-live method="post" action="views${of}">@template.parts.viewsSwitch(on = status.saved().views(), atOnce = true)</form>
      @endif
      @if(status.saved().isSample())
        <section class="card">
          <h2>Sample tenant</h2>
          <small>Let its people add, change and delete items, and see the next run pick up just those.</small>
          @template.parts.action(page = "pass-day" + of, label = "Simulate a working day")
        </section>
      @endif
    </aside>
  </div>
`)
