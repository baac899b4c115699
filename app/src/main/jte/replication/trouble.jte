@import io.spsync.app.desktop.runs.Outcome
@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.desktop.screens.TakeoverScreens
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@import io.spsync.core.ErrorCode
@param io.spsync.app.desktop.runs.ReplicationStatus status
!{var trouble = status.trouble(); var saved = status.saved(); String of = "?id=" + saved.id();}
@if(!trouble.failures().isEmpty() || trouble.differences() > 0)
  <section class="card">
    <h2>Needs attention</h2>
    @for(var failure : Outcome.Failure.first(trouble.failures()))
      @template.parts.problem(problem = failure.problem(), subject = failure.titles(), action = @`
        @if(failure.problem().isOfSignIn())
          @template.parts.action(page = "edit" + of + "&sign-in=1", label = "Sign in again")
        @elseif(failure.problem().code() == ErrorCode.MASS_DELETE)
          @for(var list : failure.lists())
            @template.parts.action(page = "confirm-deletes" + of + "&revision=" + saved.revision() + "&consent=" + list.consent(),
                label = "They are really gone from " + list.name())
          @endfor
        @elseif(TakeoverScreens.owner(failure.problem()).isPresent())
          <div class="actions"><a class="button" href="take-over${of}&amp;from=${Paged.encoded(TakeoverScreens.owner(failure.problem()).get())}">Take over its copy</a></div>
        @elseif(TakeoverScreens.isOfAnotherFile(failure.problem()))
          @template.parts.action(page = "replace-file" + of + "&revision=" + saved.revision(), label = "Replace that file and run")
        @endif
        @if(TakeoverScreens.suggestsSuccessor(failure.problem()) && TakeoverScreens.owner(failure.problem()).isEmpty())
          @template.parts.action(page = "find-successors" + of, label = "Look for the new list")
        @endif
      `)
    @endfor
    @if(trouble.failures().size() > Outcome.Failure.MOST_SHOWN)
      <p>There are more failures than these. <a href="tables${of}&amp;q=failed">See all the lists that failed</a></p>
    @endif
    @if(trouble.differences() > 0)
      <div class="note warn">
        <p><strong>The copy had ${Formats.count(trouble.differences(), "difference")} from SharePoint when it was last compared.</strong></p>
        <ul>@for(var list : trouble.differing().stream().limit(Outcome.Failure.MOST_SHOWN).toList())@for(String example : list.examples())<li>${list.name()}: ${Wording.plain(example)}</li>@endfor@endfor</ul>
        @template.parts.action(page = "repair" + of, label = "Repair", id = "repair")
      </div>
    @endif
  </section>
@endif
