"""Turns findings into competing explanations, and scores them.

Suppose a deploy of checkout adds a query in a loop, and the database's CPU rises. The fault's `origin` is
checkout, and its `seat`, where it shows, is the database. The `lead` is the main finding, such as the surge
in queries. The deploy is the `trigger`, and a `tie` is anything but timing that links it to the fault, such
as the query in its diff. A finding's `force` is its strength, discounted if badly timed.
"""
