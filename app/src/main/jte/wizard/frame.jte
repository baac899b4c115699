@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.Frame frame
@param String question
@param String lead
@param String poll = null
@param gg.jte.Content body
!{var draft = frame.draft(); Stage current = frame.stage().step();}
@template.parts.page(title = frame.stage().label(), poll = poll, body = @`
  <form class="wizard" method="post" action="${draft.link(frame.stage().page())}" autocomplete="off" data-keep>
    <input type="hidden" name="seen" value="${draft.version()}">
    <nav aria-label="Steps">
      <p>${draft.isNew() ? "New replication" : "Edit " + draft.original().replication().title()}</p>
      <ol>
        @for(Stage step : Stage.steps())
          <li><button name="go" value="${step.page()}" formnovalidate disabled="${!draft.hasReached(step)}" aria-current="${step == current ? "step" : null}"><span aria-hidden="true" data-number="${step.number()}"></span>${step.label()}</button></li>
        @endfor
      </ol>
    </nav>
    <div class="card step">
      <header><h1>${question}</h1><p>${lead}</p></header>
      @template.wizard.problem(problem = frame.problem(), offerSignIn = current != Stage.SIGN_IN)
      ${body}
    </div>
  </form>
`)
