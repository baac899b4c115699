@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.ListsStep.View view
@template.wizard.frame(frame = view.frame(), question = "Which lists should be copied?",
    lead = "Each becomes a table. Open one to see its columns, and to mask some or leave them out.", body = @`
  @template.wizard.pager(paged = view.sites(), of = "sites")
  @for(var section : view.sections())@template.wizard.siteLists(section = section)@endfor
  <footer>
    @template.wizard.go(to = Stage.SITES)
    <button class="primary" name="next" value="1">Continue</button>
  </footer>
`)
