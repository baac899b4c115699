@import io.spsync.app.output.Formats
@import io.spsync.app.output.TextDrift
@param io.spsync.app.desktop.screens.SiteScreens.Drift drift
!{String id = drift.status().saved().id();}
@template.replication.frame(status = drift.status(), tab = "copied-sites", poll = "#", body = @`
  <section class="card">
    <h2>How the sites differ</h2>
    <p class="muted">This reads the lists and columns of every site, and names those that are unlike most. It changes nothing.</p>
    @template.replication.inquiry(answer = drift.answer(), action = "compare", of = "?id=" + id, label = "Compare the sites", body = @`
      !{var report = drift.answer().value();}
      @for(var entry : report.entries())
        <p><code>${entry.prefix()}</code> Unlike most: ${Formats.number(entry.differences().stream().map(each -> each.siteUrl()).distinct().count())} of ${Formats.count(entry.sites(), "site")}.</p>
      @endfor
      @if(!report.failures().isEmpty())<p class="note warn">Some lists could not be read, and were not compared. The warnings name them.</p>@endif
      @if(drift.paged().all() > 0)
        @template.parts.paged(paged = drift.paged(), page = "drift", fixed = java.util.Map.of("id", id), noun = "difference", body = @`
          <ul class="rows" id="lines" data-verbatim>
            @for(var alike : drift.paged().lines())
              <li><div>
                <strong>${alike.get(0).list()}:</strong> ${TextDrift.sentence(alike.get(0))}.
                <details open="${alike.size() <= 3}"><summary>${Formats.count(alike.size(), "site")}</summary>
                  @for(var each : alike)<small>${each.siteUrl()}</small>@endfor
                </details>
              </div></li>
            @endfor
          </ul>
        `)
      @endif
      @template.parts.warnings(warnings = java.util.stream.Stream.concat(report.failures().stream().map(each -> each.list().label() + ": " + each.cause().problem()), report.warnings().stream()).toList())
    `)
  </section>
`)
