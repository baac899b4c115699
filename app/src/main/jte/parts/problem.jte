@import io.spsync.app.desktop.web.Problem
@import io.spsync.app.desktop.web.Wording
@param Problem problem
@param String subject = ""
@param gg.jte.Content action = null
@if(problem != null)
  <div class="note bad" role="alert">
    @if(!subject.isEmpty())<p class="subject">${subject}</p>@endif
    <p><strong>${Wording.plain(problem.problem())}</strong></p>
    <p>${Wording.plain(problem.remedy())}</p>
    ${action}
  </div>
@endif
