@import io.spsync.app.desktop.wizard.LaterLists
@import io.spsync.app.output.Alike
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.wizard.ListsStep.Section section
!{var entries = section.entries(); var catalog = section.catalog(); boolean group = section.site().isGroup();}
<section class="site" data-group data-load="${catalog == null && section.problem() == null ? section.link() : null}">
  <div class="heading">
    <h2>${section.title()}</h2>
    @if(!entries.shown().isEmpty())
      <label class="tick"><input type="checkbox" data-all aria-label="All ${entries.isLong() ? "shown " : ""}lists of ${section.title()}">All@if(entries.isLong()) shown@endif</label>
    @endif
  </div>
  @if(section.problem() != null)
    @template.wizard.problem(problem = section.problem())
  @elseif(catalog == null)
    <p class="working">Asking SharePoint for @if(group)the lists of every site. Hundreds can take some minutes.@else its lists@endif</p>
  @else
    @if(!catalog.unreadSites().isEmpty())
      <div class="note warn">
        <p><strong>${Formats.count(catalog.unreadSites().size(), "site")} could not be read in full, and may have columns that are not shown here.</strong></p>
        <p>${Alike.some(catalog.unreadSites())}</p>
      </div>
    @endif
    @template.wizard.pager(paged = entries, of = "lists of " + section.title())
    <ul class="lists">
      @for(var entry : entries.shown())
        @template.wizard.list(section = section, entry = entry)
      @else
        <li class="placeholder">@if(entries.total() > 0)No list goes by that name.@else This sign-in sees no lists here. Ask an admin for a grant on the site, or add a granted list by its id.@endif</li>
      @endfor
    </ul>
    @if(!group && section.site().namesLists())
      <details open="${entries.total() == 0 || !section.typed().isEmpty()}">
        <summary>Add a list that is not shown</summary>
        <div class="joined">
          <input type="text" name="named:${section.address()}" value="${section.typed()}" aria-label="Title or id of a list" placeholder="Its title or id">
          <button>Add</button>
        </div>
      </details>
    @endif
    @if(entries.total() > 0)
      <details class="later" open="${section.later() != LaterLists.IGNORE}">
        <summary>More options: lists that are added later</summary>
        <div class="cards" role="group" aria-label="Lists that are added to ${section.title()} later">
          @for(LaterLists later : LaterLists.values())
            <button id="later-${later.name()}-${entries.id()}" name="later" value="${later.name()} ${section.address()}" aria-pressed="${String.valueOf(later == section.later())}"><strong>${later.label()}</strong> <small>${later.help()}</small></button>
          @endfor
        </div>
      </details>
    @endif
  @endif
</section>
