@import io.spsync.app.health.Health
@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.output.Formats
@import io.spsync.core.ErrorCode
@param io.spsync.app.desktop.runs.Outcome outcome
@param String of
!{boolean copies = outcome.task().copies();}
<section class="card">
  <div class="heading">
    <h2>${outcome.task().label()} ${outcome.number()}</h2>
    <small>${PageText.moment(outcome.started())} · took ${PageText.millis(outcome.millis())}</small>
  </div>
  @for(var failure : outcome.failures())
    !{ErrorCode code = failure.problem().code();}
    @if(code == ErrorCode.CANCELLED)
      <p class="note">It was stopped. What it had copied is kept, and the next run goes on from there.</p>
    @else
      @template.parts.problem(problem = failure.problem(), subject = failure.lists(), action = @`
        @if(code == ErrorCode.SIGN_IN)
          @template.parts.action(page = "edit" + of + "&sign-in=1", label = "Sign in again")
        @elseif(code == ErrorCode.MASS_DELETE)
          @template.parts.action(page = "run" + of + "&confirmed=1", label = "They are really gone: mark them deleted")
        @endif
      `)
    @endif
  @endfor
  @if(outcome.health() == Health.MATCHES)
    <p class="note good">The copy matches SharePoint in every value of ${Formats.count(outcome.total(list -> list.compared()), "item")}.
      @if(outcome.total(list -> list.repaired()) > 0)Mended: ${Formats.count(outcome.total(list -> list.repaired()), "difference")}.@endif</p>
  @elseif(outcome.total(list -> list.differences()) > 0)
    <div class="note warn">
      <p><strong>The copy has ${Formats.count(outcome.total(list -> list.differences()), "difference")} from SharePoint.</strong></p>
      <ul>@for(var list : outcome.lists())@for(String example : list.examples())<li>${list.title()}: ${example}</li>@endfor@endfor</ul>
      @template.parts.action(page = "repair" + of, label = "Repair")
    </div>
  @endif
  @if(!outcome.lists().isEmpty())
    <table>
      <thead><tr><th>List</th><th>Table</th>
        @if(copies)<th class="number">Added</th><th class="number">Changed</th><th class="number">Deleted</th>
        @else<th class="number">Compared</th><th class="number">Differences</th>@endif
      </tr></thead>
      <tbody>
      @for(var list : outcome.lists())
        <tr>
          <td>${list.title()}@if(!list.problems().isEmpty() && outcome.health() != Health.CANCELLED) @template.parts.pill(health = Health.FAILED)@endif</td>
          <td><code>${list.table()}</code></td>
          @for(long count : copies ? new long[] {list.added(), list.changed(), list.deleted()} : new long[] {list.compared(), list.differences()})
            <td class="number ${count == 0 ? "muted" : ""}">${Formats.number(count)}</td>
          @endfor
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
  @if(!outcome.views().isEmpty())
    <h3>Reporting views</h3>
    <ul class="chips" id="view-names">@for(String view : outcome.views())<li><code>${view}</code></li>@endfor</ul>
  @endif
  @template.parts.warnings(warnings = outcome.warnings())
</section>
