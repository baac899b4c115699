@param java.util.List<String> details
@for(String detail : details)<small>${detail}</small>@endfor
