@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@param java.util.List<String> warnings
@param String noun = "warning"
@if(!warnings.isEmpty())
  <details class="remarks ${noun}s">
    <summary>${Formats.count(warnings.size(), noun)}</summary>
    <ul>@for(String warning : warnings)<li>${Wording.plain(warning)}</li>@endfor</ul>
  </details>
@endif
