@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.TakeoverScreens.Successors view
!{var saved = view.status().saved(); String of = "?id=" + saved.id();}
@template.replication.frame(status = view.status(), tab = "runs", poll = "#", body = @`
  <section class="card">
    <h2>A list that was made again or moved</h2>
    <p class="muted">A new list can take over the table of the one that it replaces, so that reports go on working. Looking changes nothing.</p>
    @template.replication.inquiry(answer = view.answer(), action = "find-successors", of = of, label = "Look again", body = @`
      !{var steps = view.answer().value().steps();}
      @if(steps.isEmpty())
        <p class="note">No new list stands in the place of a copied one. If there is one, tick it under Edit first.</p>
      @else
        <ul class="rows" id="lines">
          @for(var step : steps)
            <li><span><code>${step.from().table()}</code> <span data-verbatim>goes from ${step.from().title()} on ${step.from().siteUrl()} to the new list ${step.to().title()} on ${step.to().siteUrl()}.</span>
              <small>@if(step.removesRows())The old rows are removed for good.@else The old rows are marked deleted, and ${Formats.number(step.idOffset())} is added to their ids.@endif</small>
              @for(String warning : step.warnings())<small class="note warn"><strong>${Wording.plain(warning)}</strong></small>@endfor
            </span></li>
          @endfor
        </ul>
        !{boolean doubts = steps.stream().anyMatch(step -> !step.warnings().isEmpty());}
        @template.parts.action(page = "successors" + of + "&revision=" + saved.revision() + "&found=" + Paged.encoded(view.answer().at().toString()),
            label = doubts ? "Hand over in spite of the warnings" : "Hand over and run", style = doubts ? "danger" : "primary")
      @endif
    `)
  </section>
`)
