@import io.spsync.app.output.Formats
@param java.util.List<String> warnings
@if(!warnings.isEmpty())
  <details class="warnings">
    <summary>${Formats.count(warnings.size(), "warning")}</summary>
    <ul>@for(String warning : warnings)<li>${warning}</li>@endfor</ul>
  </details>
@endif
