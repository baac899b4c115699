@import io.spsync.app.desktop.screens.Copies
@import io.spsync.app.desktop.web.Paged
@import io.spsync.app.desktop.screens.SiteScreens
@import io.spsync.app.output.Alike
@param Copies.Seen<SiteScreens.Retiring> seen
!{var found = seen.found(); var saved = seen.status().saved();}
@template.replication.frame(status = seen.status(), tab = "copied-sites", body = @`
  @template.parts.problem(problem = seen.problem())
  @if(found != null)
    <section class="card empty" id="retiring">
      <h2>Retire <span data-verbatim>${found.site().url()}</span>?</h2>
      @if(found.lists().isEmpty())
        <p>The site has no rows in the copy.</p>
      @else
        <p>This <strong>${found.removes() ? "removes for good" : "marks as deleted"}</strong> the rows of <span data-verbatim>${Alike.some(found.sites())}</span> in <code>${Alike.some(found.tables())}</code>.</p>
      @endif
      <p>Runs then leave the site and its subsites alone, until you bring it back. Nothing changes in SharePoint.</p>
      <div class="actions">
        <a class="button" href="copied-sites?id=${saved.id()}">Keep it</a>
        @template.parts.action(page = "retire?id=" + saved.id() + "&revision=" + saved.revision() + "&site=" + Paged.encoded(found.site().id()), label = "Retire the site", style = "danger")
      </div>
    </section>
  @endif
`)
