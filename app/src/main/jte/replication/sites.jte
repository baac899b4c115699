@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.desktop.screens.SiteScreens
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@param Copies.Seen<SiteScreens.Sites> seen
!{var found = seen.found(); var saved = seen.status().saved(); String of = "?id=" + saved.id();}
@template.replication.frame(status = seen.status(), tab = "copied-sites", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(found != null)
    <section class="card">
      <div class="heading">
        <p>A site that is deleted or archived keeps its rows in the copy until you retire it.</p>
        @if(found.comparable())<a class="button" href="drift${of}">How the sites differ</a>@endif
      </div>
      @template.parts.paged(paged = found.paged(), page = "copied-sites", fixed = java.util.Map.of("id", saved.id()), noun = "site", body = @`
        <ul class="rows" id="lines">
          @for(var line : found.paged().lines())
            !{var site = line.site(); var lists = line.lists(); String which = of + "&revision=" + saved.revision() + "&site=" + Paged.encoded(site.id());}
            <li>
              <span><strong data-verbatim>${site.title().isEmpty() ? site.url() : site.title()}</strong><small data-verbatim>${site.url()}</small>
                @if(lists != null && !lists.worst().problem().isEmpty())<small>${Wording.plain(lists.worst().problem())}</small>@endif</span>
              @if(lists != null)<small>${Formats.count(lists.lists().size(), "list")}@if(!lists.rows().isEmpty()), ${lists.rows()} ${lists.rows().equals("1") ? "row" : "rows"}@endif</small>@endif
              <div>@if(!line.absence().isEmpty())<span class="pill ${line.isRetired() ? "idle" : "warn"}">${line.absence()}</span>@elseif(lists != null)@template.replication.listState(group = lists)@endif</div>
              @if(line.isRetired())
                <form method="post" action="reinstate${which}"><button aria-label="Bring back ${site.url()}">Bring back</button></form>
              @else
                <a class="button" href="retire${which}" aria-label="Retire ${site.url()}">Retire</a>
              @endif
            </li>
          @endfor
        </ul>
      `)
    </section>
  @endif
`)
