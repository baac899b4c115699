@param io.spsync.app.desktop.screens.CopyScreens.Look look
@template.replication.frame(status = look.status(), tab = "issues", body = @`
  @template.parts.problem(problem = look.problem())
  @if(!look.found().excerpt().rows().isEmpty())
    <section class="card">
      <p class="muted">These values could not be stored as they came. Their rows were copied all the same. Correct a value in SharePoint, and the next run clears its issue.</p>
      @template.replication.excerpt(found = look.found())
    </section>
  @elseif(look.problem() == null)
    <section class="card empty"><h2>No value issues</h2><p>A value that cannot be stored as it came is listed here, with the reason.</p></section>
  @endif
`)
