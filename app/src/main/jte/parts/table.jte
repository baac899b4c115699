@param String label
@param gg.jte.Content body
<div class="scrolls" tabindex="0" role="region" aria-label="${label}"><table>${body}</table></div>
