<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="identifier" xml:lang="{{ language }}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="identifier">{{ identifier }}</dc:identifier>
<dc:title>{{ Plain(site.edition.title) }}</dc:title>
{%- if let Some(author) = site.edition.author %}
<dc:creator>{{ Plain(author) }}</dc:creator>
{%- endif %}
<dc:language>{{ language }}</dc:language>
{#- The format demands a date. A fixed one keeps the bytes the same. #}
<meta property="dcterms:modified">2000-01-01T00:00:00Z</meta>
<meta property="schema:accessMode">textual</meta>
{%- if illustrations != Illustrations::None %}
<meta property="schema:accessMode">visual</meta>
<meta property="schema:accessModeSufficient">textual,visual</meta>
{%- endif %}
{%- if illustrations != Illustrations::SomeUndescribed %}
<meta property="schema:accessModeSufficient">textual</meta>
{%- endif %}
{%- if illustrations == Illustrations::AllDescribed %}
<meta property="schema:accessibilityFeature">alternativeText</meta>
{%- endif %}
<meta property="schema:accessibilityFeature">displayTransformability</meta>
<meta property="schema:accessibilityFeature">readingOrder</meta>
<meta property="schema:accessibilityFeature">tableOfContents</meta>
<meta property="schema:accessibilityHazard">{% if self.may_move() %}unknown{% else %}none{% endif %}</meta>
<meta property="schema:accessibilitySummary" xml:lang="{{ self.summary_language() }}">{{ site.words.get("epub_summary") }}
{%- match illustrations %}
{%- when Illustrations::None %}
{%- when Illustrations::AllDescribed %} {{ site.words.get("epub_all_described") }}
{%- when Illustrations::SomeUndescribed %} {{ site.words.get("epub_some_undescribed") }}
{%- endmatch -%}
</meta>
<meta name="cover" content="picture-1"/>
<meta name="generator" content="{{ self.mark() }}"/>
</metadata>
<manifest>
<item id="contents" href="book--contents.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="cover" href="book--cover.xhtml" media-type="application/xhtml+xml"/>
<item id="title" href="index.xhtml" media-type="application/xhtml+xml"/>
<item id="style" href="gamebook.css" media-type="text/css"/>
{%- for name in pictures %}
<item id="picture-{{ loop.index }}" href="{{ name }}" media-type="image/{{ self.subtype(name) }}"{% if loop.first %} properties="cover-image"{% endif %}/>
{%- endfor %}
{%- for stem in self.stems() %}
<item id="page-{{ loop.index }}" href="{{ stem }}.xhtml" media-type="application/xhtml+xml"/>
{%- endfor %}
</manifest>
<spine page-progression-direction="{{ site.direction() }}">
<itemref idref="cover"/>
<itemref idref="title"/>
{%- for _ in site.stems %}
<itemref idref="page-{{ loop.index }}"/>
{%- endfor %}
</spine>
</package>
