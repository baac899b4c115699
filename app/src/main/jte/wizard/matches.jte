@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.wizard.ManySitesStep.Preview preview
!{var sites = preview.sites();}
<section class="site" id="matches" tabindex="-1" aria-label="The sites that are found" data-until-renamed
         data-load="${sites == null && preview.problem() == null ? preview.draft().link("matching-sites") : null}">
  @if(preview.problem() != null)
    @template.wizard.problem(problem = preview.problem())
  @elseif(sites == null)
    <p class="working">Asking SharePoint for the sites. Hundreds can take some minutes.</p>
  @else
    <h2>${Formats.count(preview.readable(), "site")} found@if(preview.readable() < sites.total()), and ${sites.total() - preview.readable()} that cannot be read@endif</h2>
    @template.parts.warnings(warnings = preview.warnings())
    @template.wizard.pager(paged = sites, of = "sites")
    <ul class="rows">
      @for(var site : sites.shown())
        <li>
          <span><strong data-verbatim>${site.title()}</strong><small data-verbatim>${site.url()}</small>@if(!site.trouble().isEmpty())<small>${Wording.plain(site.trouble())}</small>@endif</span>
          @if(site.trouble().isEmpty())<small>${Formats.count(site.lists(), "list")}</small>@else<b class="pill bad">Cannot be read</b>@endif
          @if(!site.title().isEmpty())<button class="quiet" name="leave-out" value="${site.url()}" aria-label="Leave out ${site.title()}">Leave out</button>@endif
        </li>
      @else
        <li class="muted">No site is found.</li>
      @endfor
    </ul>
  @endif
</section>
