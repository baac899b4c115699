@param io.spsync.app.desktop.wizard.Summary.OfList list
@param boolean whole
<li><span class="name">${list.title()}</span>
  @if(!list.leftOut().isEmpty())<span class="tag warn left-out">Left out: ${String.join(", ", list.leftOut())}</span>@endif
  @if(!list.masked().isEmpty())<span class="tag busy masked">Masked: ${String.join(", ", list.masked())}</span>@endif
  @if(whole)<span class="muted">you left nothing out</span>@endif
  @template.wizard.details(details = list.details())
</li>
