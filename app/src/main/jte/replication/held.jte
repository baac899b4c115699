@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.screens.Waiting
@import io.spsync.app.output.Alike
@import io.spsync.app.output.Formats
@param Copies.Seen<java.util.List<Waiting>> seen
!{var saved = seen.status().saved(); var all = seen.found(); int most = 25;}
@template.parts.problem(problem = seen.problem(), subject = "Held columns and lists cannot be shown")
@if(all != null && !all.isEmpty())
  <section class="card">
    <h2>Waiting for a yes or no</h2>
    <p class="muted">These are new in SharePoint, and are not copied until you say so.</p>
    <ul class="rows">
      @for(var each : all.stream().limit(most).toList())
        !{String answer = "held?id=" + saved.id() + "&revision=" + saved.revision() + "&question=" + each.key(); String title = each.first().title();}
        <li>
          <span><strong data-verbatim>${title}</strong><small>${each.isColumn() ? "A column of" : "A list on"} <span data-verbatim>${each.where()}</span></small>
            @if(!each.isAnswerable())<small>To decide on it, choose Edit.</small>
            @elseif(each.isEverywhere())<small>The answer holds for a column of this name in every list.@if(!each.alsoIn().isEmpty()) <strong>Leaving it out also erases it from <code>${Alike.some(each.alsoIn())}</code>.</strong>@endif</small>@endif
          </span>
          @if(each.isAnswerable())
            <form class="actions" method="post" action="${answer}">
              <button name="copy" value="1" aria-label="Copy it: ${title}">Copy it</button>
              <button aria-label="Leave it out: ${title}">Leave it out</button>
            </form>
          @endif
        </li>
      @endfor
    </ul>
    @if(all.size() > most)<small>${Formats.number(all.size() - most)} more follow once these are answered.</small>@endif
  </section>
@endif
