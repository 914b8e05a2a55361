@import dev.tickswap.analyzer.html.*
@import static dev.tickswap.analyzer.html.View.*
@param View view
!{Page page = view.page();}
!{java.util.List<Page.Section> sections = view.shown(page.sections());}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${Assets.POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tickswap: ${text(page.title())}</title>
<style>$unsafe{Assets.STYLE}</style>
</head>
<body>
<nav>
  <b>tickswap</b>
  @for(int i = 0; i < sections.size(); i++)
    @if(!sections.get(i).heading().isEmpty())
      <a href="#section-${i}">${text(sections.get(i).heading())}</a>
    @endif
  @endfor
  <button id="theme" class="needs-script" type="button"></button>
</nav>
<main>
  <h1>${text(page.title())}</h1>
  <p class="subtitle">${text(page.subtitle())}</p>
  @for(int i = 0; i < sections.size(); i++)
    <section id="section-${i}">
      @if(!sections.get(i).heading().isEmpty())
        <h2>${text(sections.get(i).heading())}</h2>
      @endif
      @for(Block block : view.shown(sections.get(i).blocks()))
        @template.block(view, block)
      @endfor
      @template.rest(view, sections.get(i).blocks())
    </section>
  @endfor
  @template.rest(view, page.sections())
</main>
<script>$unsafe{Assets.SCRIPT}</script>
</body>
</html>
