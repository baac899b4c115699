@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.web.Problem problem
@param String subject = ""
@param boolean offerSignIn = true
@template.parts.problem(problem = problem, subject = subject, action = @`
  @if(offerSignIn && problem.isOfSignIn())<div class="actions">@template.wizard.go(to = Stage.SIGN_IN, label = "Sign in again", style = "")</div>@endif
`)
