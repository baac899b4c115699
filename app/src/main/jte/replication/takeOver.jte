@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.output.Alike
@param Copies.Seen<io.spsync.engine.NameAdoption> seen
!{var plan = seen.found(); var saved = seen.status().saved();}
@template.replication.frame(status = seen.status(), tab = "runs", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(plan != null)
    <section class="card empty" id="taking">
      <h2>Take over the copy of <span data-verbatim>${plan.formerName()}</span>?</h2>
      <p>This replication gets <code>${Alike.some(plan.tables())}</code> with all their rows, and the other can no longer write them.</p>
      <p>A run then applies this replication's choices. <strong>It erases the columns that you left out here, and copies those that only the other left out or masked.</strong></p>
      <div class="actions">
        <a class="button" href="runs?id=${saved.id()}">Cancel</a>
        @template.parts.action(page = "take-over?id=" + saved.id() + "&revision=" + saved.revision() + "&from=" + Paged.encoded(plan.formerName()), label = "Take it over and run", style = "primary")
      </div>
    </section>
  @endif
`)
