@param io.spsync.app.desktop.runs.ReplicationStatus status
@param String tab
@param String poll = null
@param gg.jte.Content body
!{String of = "?id=" + status.saved().id();}
@template.parts.page(title = status.saved().title(), poll = poll == null ? "heading" + of : poll, body = @`
  @template.replication.heading(status = status)
  <nav class="tabs" aria-label="Pages of this replication">
    @for(String[] each : new String[][] {{"runs", "Runs"}, {"use", "Use this copy"}, {"tables", "Lists"}, {"copied-sites", "Sites"}, {"rows", "Rows"}, {"schema", "Schema"}, {"issues", "Value issues"}, {"events", "Events"}, {"export", "Export"}, {"help", "Something is wrong"}, {"remove", "Remove"}})
      <a href="${each[0]}${of}" aria-current="${each[0].equals(tab) ? "page" : null}">${each[1]}</a>
    @endfor
  </nav>
  ${body}
`)
