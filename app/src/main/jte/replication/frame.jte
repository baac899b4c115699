@import io.spsync.app.desktop.screens.PageText
@param io.spsync.app.desktop.runs.Worker worker
@param String tab
@param String poll = null
@param gg.jte.Content body
!{String of = "?id=" + worker.saved().id();}
@template.parts.page(title = worker.saved().title(), poll = poll, body = @`
  <div class="heading" id="heading" data-live>
    <div>
      <h1>${worker.saved().title()} @template.parts.pill(health = worker.health())</h1>
      <p>${PageText.route(worker.saved())}</p>
    </div>
    <div class="actions">
      @template.parts.action(page = "edit" + of, label = "Edit", id = "edit")
      @if(worker.activity().isPresent())
        @template.parts.action(page = "cancel" + of, label = "Cancel", id = "cancel")
      @else
        @template.parts.action(page = "verify" + of, label = "Verify", id = "verify")
        @template.parts.action(page = "run" + of, label = "Run now", style = "primary", id = "run")
      @endif
    </div>
  </div>
  <nav class="tabs" aria-label="Pages of this replication">
    @for(String[] each : new String[][] {{"runs", "Runs"}, {"rows", "Rows"}, {"schema", "Schema"}, {"issues", "Value issues"}, {"export", "Export"}, {"remove", "Remove"}})
      <a href="${each[0]}${of}" aria-current="${each[0].equals(tab) ? "page" : null}">${each[1]}</a>
    @endfor
  </nav>
  ${body}
`)
