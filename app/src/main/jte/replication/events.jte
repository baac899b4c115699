@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.screens.EventText
@import io.spsync.app.desktop.screens.ListScreens
@import io.spsync.app.desktop.web.Times
@import io.spsync.app.output.Formats
@param Copies.Seen<ListScreens.Events> seen
!{var found = seen.found();}
@template.replication.frame(status = seen.status(), tab = "events", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(found != null)
    <section class="card">
      <p class="muted">What has happened to the copy, newest first. The record names lists and columns, and never holds their values.</p>
      @template.parts.paged(paged = found.paged(), page = "events", fixed = java.util.Map.of("id", seen.status().saved().id()), noun = "event", body = @`
        <ul class="rows" id="lines">
          @for(var event : found.paged().lines())
            <li>
              <span><strong>${EventText.heading(event)}</strong>@if(event.list() != null) <span class="muted" data-verbatim>${event.list()}, ${event.siteUrl()}</span>@endif
                <br>${EventText.detail(event)}@if(event.rows() != null) It concerned ${Formats.count(event.rows(), "row")}.@endif</span>
              <small data-verbatim>${Times.dated(event.at())}<br>${event.by().account()} on ${event.by().host()}</small>
            </li>
          @endfor
        </ul>
      `)
      @if(found.cut())<small>Earlier events are in the table <code>sp_sync_events</code>.</small>@endif
    </section>
  @endif
`)
