@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.web.Paged<?> paged
@param String page
@param java.util.Map<String, String> fixed
@param String noun
@param gg.jte.Content body
@if(paged.offersSearch())
  <form class="picker" method="get" action="${page}" role="search" aria-label="Search the ${noun}s">
    @for(var field : fixed.entrySet())<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">@endfor
    <label for="q">Search</label>
    <input id="q" name="q" type="text" value="${paged.search()}">
    <button id="find">Find</button>
  </form>
@endif
@if(paged.lines().isEmpty())<p class="placeholder">${paged.all() == 0 ? "There is no " + noun + " yet." : "No " + noun + " matches the search."}</p>@else${body}@endif
@if(paged.pages() > 1)
  <nav class="heading" aria-label="Pages of ${noun}s">
    <small>${Formats.count(paged.matching(), noun)}, page ${paged.number()} of ${paged.pages()}</small>
    <div class="actions">
      @if(paged.number() > 1)<a class="button" id="previous" href="${paged.link(page, fixed, paged.number() - 1)}">Previous</a>@endif
      @if(paged.number() < paged.pages())<a class="button" id="next" href="${paged.link(page, fixed, paged.number() + 1)}">Next</a>@endif
    </div>
  </nav>
@endif
