@import io.spsync.app.desktop.web.Wording
@param io.spsync.app.desktop.web.Problem problem
@template.parts.page(title = "Something went wrong", body = @`
  <section class="card empty">
    <h1>${Wording.plain(problem.problem())}</h1>
    <p>${Wording.plain(problem.remedy())}</p>
    <a class="button" href="./">Your replications</a>
  </section>
`)
