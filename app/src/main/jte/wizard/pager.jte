@param io.spsync.app.desktop.wizard.Pager<?> paged
@param String of
@if(paged.isLong())
  <div class="pager" id="${paged.id()}" tabindex="-1">
    <div class="joined">
      <input type="text" name="search:${paged.id()}" value="${paged.page().search()}" aria-label="Search ${of}" placeholder="Search" data-search>
      <button name="turn" value="${paged.id()} 1" formnovalidate aria-label="Search ${of}">Search</button>
    </div>
    <span class="muted">${paged.position()}</span>
    <div class="actions">
      <button name="turn" value="${paged.turn(-1)}" formnovalidate disabled="${paged.page().number() == 1}" aria-label="Previous ${of}">Previous</button>
      <button name="turn" value="${paged.turn(1)}" formnovalidate disabled="${paged.page().number() == paged.page().pages()}" aria-label="Next ${of}">Next</button>
    </div>
  </div>
@endif
