layout: page
