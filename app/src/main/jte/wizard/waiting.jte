@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.SignInStep.Waiting view
@template.wizard.frame(frame = view.frame(), poll = view.frame().draft().link("signing-in"),
    question = "Sign in at Microsoft", lead = "This page goes on by itself when you have.", body = @`
  <div class="empty" id="prompt" data-live aria-live="polite">
    @if(view.login().page().isEmpty())
      <p class="working">Asking Microsoft</p>
    @else
      @if(!view.login().code().isEmpty())<p>Enter this code on Microsoft's page:</p><p class="code">${view.login().code()}</p>@endif
      <a class="button primary" href="${view.login().page()}" target="_blank" rel="noopener noreferrer">Open Microsoft's sign-in page</a>
    @endif
  </div>
  <footer>@template.wizard.go(to = Stage.SIGN_IN)</footer>
`)
