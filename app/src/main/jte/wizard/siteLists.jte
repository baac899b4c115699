@param io.spsync.app.desktop.wizard.ListsStep.Section section
<section class="site" data-group data-load="${section.entries() == null ? section.link() : null}">
  <div class="heading">
    <h2>${section.title()}</h2>
    @if(section.entries() != null && !section.entries().isEmpty())
      <label class="tick"><input type="checkbox" data-all aria-label="All lists of ${section.title()}">All</label>
    @endif
  </div>
  @if(section.entries() == null)
    <p class="working">Asking SharePoint for its lists</p>
  @elseif(section.problem() != null)
    @template.wizard.problem(problem = section.problem())
  @else
    <ul class="lists">
      @for(var entry : section.entries())
        @template.wizard.list(section = section, entry = entry)
      @else
        <li class="placeholder">This sign-in sees no lists here. Ask an admin for a grant on the site, or add a granted list by its id.</li>
      @endfor
    </ul>
    <details open="${section.entries().isEmpty() || !section.typed().isEmpty()}">
      <summary>Add a list that is not shown</summary>
      <div class="joined">
        <input type="text" name="named:${section.address()}" value="${section.typed()}" aria-label="Title or id of a list" placeholder="Its title or id">
        <button>Add</button>
      </div>
    </details>
  @endif
</section>
